package spread_concat

func Key(table, row []byte) []byte {
	size := len(table) + len(row)
	key := make([]byte, size) // want `with zeros`
	key = append(key, table...)
	return append(key, row...)
}
