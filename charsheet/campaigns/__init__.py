"""Campaigns: their members and their settings."""
