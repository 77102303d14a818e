sources += files('rewrite.c', 'xml_splice.c')
