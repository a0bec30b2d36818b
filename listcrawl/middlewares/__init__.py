"""Downloader components: politeness and safety."""
