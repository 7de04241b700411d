"""Draws figures from plain numbers and labels. It computes no statistic and has no words of its own."""
