unit_tests += {'engine': files('random_case.c', 'shortcuts.c')}
