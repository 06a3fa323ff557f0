package udp_view_sent

import "net"

// Listen hands each datagram to a reader of the channel.
func Listen(conn *net.UDPConn, datagrams chan<- []byte) error {
	space := make([]byte, 1500)
	for {
		n, _, err := conn.ReadFromUDP(space)
		if err != nil {
			return err
		}
		datagrams <- space[:n] // want `shares a buffer that conn\.ReadFromUDP\(space\) overwrites before it is used`
	}
}
