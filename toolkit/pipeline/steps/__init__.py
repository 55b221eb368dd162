"""Steps that several toolkits share."""
