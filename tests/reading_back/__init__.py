"""Reads a rendered solution back, as a student with a calculator would. It shares no code with the engine."""

from reading_back.reader import Reading, faults_in, read_back

__all__ = ["Reading", "faults_in", "read_back"]
