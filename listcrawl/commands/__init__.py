"""Replacements for Scrapy's commands."""
