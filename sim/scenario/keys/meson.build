sources += files(
  'catalogue.c',
  'hadoop_keys.c',
  'key_guess.c',
  'key_info.c',
  'own_keys.c',
  'resource_keys.c',
)
