"""The kinds of doubt about a number. A user settles a kind by naming one of its styles."""

from collections.abc import Mapping

from ....messages import Message, message

KINDS: Mapping[str, Message] = {
    "number": message("numbers-number", "numbers that may not be counts"),
    "year": message("numbers-year", "years"),
    "decade": message("numbers-decade", "decades"),
    "date": message("numbers-date", "days after their month"),
    "day-first": message("numbers-day-first", "days before their month"),
    "day": message("numbers-day", "days in other dates"),
    "numeric-date": message("numbers-numeric-date", "dates in digits"),
    "time": message("numbers-time", "times of day"),
    "code": message("numbers-code", "codes and telephone numbers"),
    "name": message("numbers-name", "names with digits"),
    "numbered": message("numbers-numbered", "numbers after No. or #"),
    "price": message("numbers-price", "prices"),
    "price-with-cents": message("numbers-price-with-cents", "prices with cents"),
    "price-before-noun": message("numbers-price-before-noun", "prices that may describe a noun"),
    "measure": message("numbers-measure", "measures"),
    "measure-before-noun": message("numbers-measure-before-noun", "measures that may describe a noun"),
    "feet": message("numbers-feet", "numbers with a mark for feet or inches"),
    "percent": message("numbers-percent", "percentages"),
    "ordinal": message("numbers-ordinal", "ordinals"),
    "ordinal-after-am": message("numbers-ordinal-after-am", "German ordinals after words such as am and dem"),
    "ordinal-after-das": message("numbers-ordinal-after-das", "German ordinals after das or die"),
    "range": message("numbers-range", "ranges and scores"),
    "fraction": message("numbers-fraction", "fractions"),
    "decimal": message("numbers-decimal", "decimals"),
    "signed": message("numbers-signed", "numbers with a sign"),
    "inflected": message("numbers-inflected", "numbers whose form depends on their noun"),
    "no-language": message("numbers-no-language", "numbers in a language that is not named"),
    "unread": message("numbers-unread", "numbers that cannot be read"),
}
