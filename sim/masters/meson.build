simulation_sources += files('kinds.c', 'plain.c', 'staged.c')
