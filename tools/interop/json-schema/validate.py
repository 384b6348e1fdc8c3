"""Usage: validate.py SCHEMA FILE. Prints, for each line of FILE, the paths that jsonschema finds fault with."""

import json
import sys

from jsonschema import Draft202012Validator

with open(sys.argv[1]) as file:
    schema = json.load(file)
Draft202012Validator.check_schema(schema)
validator = Draft202012Validator(schema)

with open(sys.argv[2]) as lines:
    print(json.dumps([[error.json_path for error in validator.iter_errors(json.loads(line))] for line in lines]))
