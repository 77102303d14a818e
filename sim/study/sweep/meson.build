sources += files('codec.c', 'grid.c', 'lines.c', 'remote.c', 'sweep.c')
