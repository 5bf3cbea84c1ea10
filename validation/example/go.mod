module example.com/weather

go 1.26.0

require capstone v0.0.0

replace capstone => ../..
