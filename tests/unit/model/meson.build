model_tests = files('activation.c', 'admission.c', 'allocation.c', 'capacity.c', 'fixture.c')
model_tests += files('java.c', 'preemption.c', 'resource.c', 'suites.c')
unit_tests += {'model': model_tests}
