"""The parts of `probe`. They need the oracle's own Python, which has grpc and msgpack."""
