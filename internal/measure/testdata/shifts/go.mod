module measured

go 1.23
