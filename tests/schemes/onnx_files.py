"""ONNX files that hold only metadata."""


def onnx(**metadata):
    def field(tag, data):
        return bytes([tag, len(data)]) + data

    entries = (field(0x72, field(0x0A, key.encode()) + field(0x12, value.encode())) for key, value in metadata.items())
    return b"\x08\x08" + field(0x3A, b"\x12\x01g") + field(0x42, b"\x10\x0d") + b"".join(entries)
