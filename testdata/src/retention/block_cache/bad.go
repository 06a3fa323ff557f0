package block_cache

import (
	"io"
)

const tileSize = 4096

type tileCache struct{ tiles map[int][]byte }

func (c *tileCache) add(id int, tile []byte) {
	c.tiles[id] = tile
}

// Atlas serves strips of map tiles and remembers the tiles it has seen.
type Atlas struct {
	src   io.ReaderAt
	cache tileCache
}

func (a *Atlas) Forget(id int) { delete(a.cache.tiles, id) }

func (a *Atlas) Strip(first, count int) ([]byte, error) {
	strip := make([]byte, count*tileSize)
	if _, err := a.src.ReadAt(strip, int64(first)*tileSize); err != nil {
		return nil, err
	}
	for i := range count {
		a.cache.add(first+i, strip[i*tileSize:(i+1)*tileSize]) // want `keeps .*, and with it`
	}
	return strip, nil
}
