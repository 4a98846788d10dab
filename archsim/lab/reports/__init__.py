"""What all reports share: tables, the page, figures and folders."""
