sources += files('applications.c', 'comparison.c', 'differences.c', 'pairing.c')
