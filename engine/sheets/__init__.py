"""From a file to games as they were written, in stages: bytes, cells, tables, layouts, drafts."""
