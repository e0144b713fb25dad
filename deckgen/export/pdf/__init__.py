"""Drawings to PDF, on ReportLab's canvas."""
