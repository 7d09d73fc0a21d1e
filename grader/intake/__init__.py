"""One upload: notebooks, modules, folders and archives, read into a submission."""
