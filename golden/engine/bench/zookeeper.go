package bench

import (
	"fmt"
	"path/filepath"
	"testing"
)

// zooKeeperConfig ends a killed writer's session, and so frees its lock, within ten seconds.
const zooKeeperConfig = `dataDir=%s
clientPortAddress=127.0.0.1
clientPort=%s
tickTime=500
admin.enableServer=false
4lw.commands.whitelist=*
`

// ZooKeeper is a real ZooKeeper server.
type ZooKeeper struct {
	// Address is the host and port, the value for ZOOKEEPER_URL.
	Address string
}

// StartZooKeeper starts a server that ends with the test.
func StartZooKeeper(t *testing.T) *ZooKeeper {
	t.Helper()
	dir, on := t.TempDir(), freePorts(t, 1)[0]
	config := writeFile(t, filepath.Join(dir, "zoo.cfg"), fmt.Sprintf(zooKeeperConfig, dir, on))
	serve(t, java(dir, sparkClassPath(t), "org.apache.zookeeper.server.ZooKeeperServerMain", config), on)
	return &ZooKeeper{Address: on.address()}
}
