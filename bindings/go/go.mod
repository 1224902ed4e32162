module pet

go 1.21
