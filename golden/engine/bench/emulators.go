package bench

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// StartGCS starts fake-gcs-server with the bucket lake, and gives what Google's clients need to reach it and no other.
func StartGCS(t *testing.T) Env {
	t.Helper()
	dir, port := t.TempDir(), freePorts(t, 1)[0]
	require.NoError(t, os.Mkdir(filepath.Join(dir, "lake"), 0o755))
	serve(t, command(dir, cleanEnv(dir), cached(t, "gcs/fake-gcs-server")[0], "-scheme=http", "-host=127.0.0.1", "-port="+port.String(),
		"-public-host="+port.address(), "-external-url=http://"+port.address(), "-backend=memory", "-data="+dir, "-log-level=error"), port)
	return Env{"STORAGE_EMULATOR_HOST": port.address(), "NO_GCE_CHECK": "true"}
}

// StartAzure starts Azurite with the account shop and no container, and gives what gocloud needs to reach it and no other.
func StartAzure(t *testing.T) Env {
	t.Helper()
	dir, port := t.TempDir(), freePorts(t, 1)[0]
	key := base64.StdEncoding.EncodeToString([]byte("made-up"))
	serve(t, command(dir, cleanEnv(dir).With(Env{"AZURITE_ACCOUNTS": "shop:" + key}), cached(t, "azurite/node_modules/.bin/azurite-blob")[0],
		"--blobHost", "127.0.0.1", "--blobPort", port.String(), "--inMemoryPersistence", "--disableTelemetry", "--silent", "--skipApiVersionCheck"), port)
	return Env{
		"AZURE_STORAGE_ACCOUNT": "shop", "AZURE_STORAGE_KEY": key, "AZURE_STORAGE_SAS_TOKEN": "", "AZURE_STORAGE_CONNECTION_STRING": "",
		"AZURE_STORAGE_DOMAIN": port.address(), "AZURE_STORAGE_PROTOCOL": "http", "AZURE_STORAGE_IS_LOCAL_EMULATOR": "true",
	}
}
