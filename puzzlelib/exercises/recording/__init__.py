"""Recording a learner's function as it runs. Plain Python: the pictures are added in `draw`."""
