sources += files('kinds.c', 'message.c')
