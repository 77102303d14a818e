simulation_sources += files('plain.c')
