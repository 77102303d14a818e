sources += files('rewrite.c', 'xml_outline.c', 'xml_splice.c')
