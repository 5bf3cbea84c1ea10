# After changing this file, run: capstone update
schema: capstone-source/1
name: rates
kind: http
url: https://rates.example.com
operations:
  - id: rates
    arguments:
      base:
        type: string
        example: EUR
    path: /latest/{base}
