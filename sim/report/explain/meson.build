sources += files('answer.c', 'report.c')
