"""Drawing the report as a page, a PDF, a workbook or CSV."""
