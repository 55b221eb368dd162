"""Toolkits that are recognised, but that no scheme covers."""
