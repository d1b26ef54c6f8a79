package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocloud.dev/blob"
	"gocloud.dev/blob/memblob"
	"pgregory.net/rapid"
)

func TestALocationIsReadAsHadoopReadsIt(t *testing.T) {
	for location, want := range map[string]string{
		"lake/sales/":                        "lake/sales |  |  | lake/sales/",
		`C:\lake`:                            `C:\lake |  |  | C:\lake`,
		"C:/lake":                            "C:/lake |  |  | C:/lake",
		"/":                                  "/ |  |  | /",
		"file:/lake/a b":                     "file:/lake/a b |  |  | /lake/a b",
		"file:///lake/":                      "file:///lake |  |  | /lake",
		"s3://lake":                          "s3://lake | lake |  | ",
		"S3A://lake//sales/":                 "S3A://lake//sales | lake |  | sales",
		"gs://lake/50%25/a#b":                "gs://lake/50%25/a#b | lake |  | 50%25/a#b",
		"abfss://lake@a.dfs.core.x.net/b":    "abfss://lake@a.dfs.core.x.net/b | lake | a.dfs.core.x.net | b",
		"wasbs://lake@a.blob.core.x.net/b@c": "wasbs://lake@a.blob.core.x.net/b@c | lake | a.blob.core.x.net | b@c",
	} {
		at, err := parse(location)
		require.NoError(t, err, location)
		assert.Equal(t, want, strings.Join([]string{at.shown, at.bucket, at.host, at.folder}, " | "))
	}
}

func TestABadLocationIsRefusedWithoutItsSecret(t *testing.T) {
	for location, want := range map[string]string{
		"":                               "is empty",
		"hdfs://user:HUSH@name/lake":     "cannot read hdfs",
		"https://a.example/b?sig=HUSH":   "cannot read https",
		"file://lake/sales":              "three slashes",
		onAzure + "/50%":                 "cannot hold %",
		"s3:///sales":                    "names no bucket",
		"s3a://key:HUSH@lake/sales":      "holds credentials",
		"s3a://key:HU/SH@lake/sales":     "holds credentials",
		"abfss://lake/sales":             "CONTAINER@ACCOUNT",
		"abfss://c@a.dfs.x.net?sig=HUSH": "a query",
		"abfss://c@a.dfs.example.com/b":  "no account of Azure Storage",
	} {
		aimAt(t, "http://127.0.0.1:1")
		t.Setenv("AZURE_STORAGE_IS_LOCAL_EMULATOR", "")
		_, err := Open(t.Context(), location)
		require.ErrorAs(t, err, new(*AddressError), location)
		assert.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "HU")
	}
}

// aimAt points every cloud's client at one server on loopback, with secrets that contain HUSH.
func aimAt(t *testing.T, url string) {
	host := strings.TrimPrefix(url, "http://")
	for name, value := range map[string]string{
		"AWS_ENDPOINT_URL": url, "AWS_ENDPOINT_URL_S3": url, "AWS_ACCESS_KEY_ID": "made-up", "AWS_SECRET_ACCESS_KEY": "HUSH", "AWS_SESSION_TOKEN": "HUSH",
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "AWS_PROFILE": "", "AWS_MAX_ATTEMPTS": "1",
		"STORAGE_EMULATOR_HOST": host, "AZURE_STORAGE_DOMAIN": host, "AZURE_STORAGE_PROTOCOL": "http", "AZURE_STORAGE_IS_LOCAL_EMULATOR": "true",
		"AZURE_STORAGE_SAS_TOKEN": "?sv=1&sig=HUSH", "AZURE_STORAGE_KEY": "", "AZURE_STORAGE_CONNECTION_STRING": "",
	} {
		t.Setenv(name, value)
	}
}

const onAzure = "abfss://lake@shop.dfs.core.windows.net/sales"

var clouds = []string{"s3a://lake/sales", "gs://lake/sales", onAzure}

// answering opens a location on a server that gives one answer, whose body repeats the request.
func answering(t *testing.T, location string, status int, code string) *Store {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, http.MethodGet, r.Method)
		w.Header().Set("X-Amz-Bucket-Region", "eu-west-1")
		w.Header().Set("X-Ms-Error-Code", code)
		w.WriteHeader(status)
		_, _ = fmt.Fprintf(w, "<Error><Code>%s</Code><Message>%s %s</Message></Error>", code, r.URL.Query().Get("sig"), r.Header.Get("X-Amz-Security-Token"))
	}))
	t.Cleanup(server.Close)
	aimAt(t, server.URL)
	s, err := Open(t.Context(), location)
	require.NoError(t, err)
	return s
}

func TestARefusalIsNotAnEmptyFolder(t *testing.T) {
	for _, location := range clouds {
		s := answering(t, location, http.StatusForbidden, "AccessDenied")
		_, listed := s.List(t.Context(), "a")
		_, read := s.Read(t.Context(), "a/b")
		for _, err := range []error{listed, read, s.Walk(t.Context(), "", []string{"a"}, nil)} {
			require.ErrorAs(t, err, new(*Error), location)
			assert.ErrorContains(t, err, "cannot read "+location)
			assert.ErrorContains(t, err, "403")
			assert.NotContains(t, err.Error(), "HUSH")
		}
	}
}

func TestABucketThatDoesNotExistHoldsNothing(t *testing.T) {
	for _, location := range clouds {
		s := answering(t, location, http.StatusNotFound, "NoSuchBucket")
		listing, err := s.List(t.Context(), "")
		require.NoError(t, err, location)
		assert.Zero(t, listing)
		_, err = s.Read(t.Context(), "a")
		assert.ErrorIs(t, err, fs.ErrNotExist, location)
	}
}

func TestABucketElsewhereGetsItsRegion(t *testing.T) {
	_, err := answering(t, "s3://lake", http.StatusMovedPermanently, "PermanentRedirect").List(t.Context(), "")
	assert.EqualError(t, err, "cannot read s3://lake: the store answered 301 Moved Permanently (PermanentRedirect): set AWS_REGION=eu-west-1")
}

func TestAnEncodedPartitionIsAskedForAsItIs(t *testing.T) {
	for _, location := range clouds {
		asked := make(chan string, 1)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			asked <- r.URL.Query().Get("prefix")
			w.WriteHeader(http.StatusForbidden)
		}))
		aimAt(t, server.URL)
		s, err := Open(t.Context(), location)
		require.NoError(t, err)
		require.Error(t, s.Walk(t.Context(), "", []string{"day=2030%2F01#"}, nil))
		assert.Equal(t, "sales/day=2030%2F01#/", <-asked)
		server.Close()
	}
}

func TestAFailedRequestDoesNotShowItsToken(t *testing.T) {
	err := failure(onAzure, errors.New(`Get "http://me:HUSH@127.0.0.1:1/shop/lake?comp=list&sig=HUSH": connection refused`))
	assert.EqualError(t, err, "cannot read "+onAzure+`: Get "http://127.0.0.1:1/shop/lake": connection refused`)
}

func TestAnotherAccountsConnectionStringIsRefused(t *testing.T) {
	for account, ok := range map[string]bool{"shop": true, "shopping": false} {
		aimAt(t, "http://127.0.0.1:1")
		t.Setenv("AZURE_STORAGE_SAS_TOKEN", "")
		t.Setenv("AZURE_STORAGE_CONNECTION_STRING", "AccountName="+account+";AccountKey=HUSH;BlobEndpoint=http://127.0.0.1:1/"+account)
		if _, err := Open(t.Context(), onAzure); ok {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, "is not for the account shop")
		}
	}
}

func walked(t require.TestingT, s *Store, parent string, folders ...string) (keys []string) {
	var mutex sync.Mutex
	require.NoError(t, s.Walk(context.Background(), parent, folders, func(folder string, files []File) {
		mutex.Lock()
		defer mutex.Unlock()
		for _, file := range files {
			keys = append(keys, path.Join(folder, file.Name))
		}
	}))
	slices.Sort(keys)
	return keys
}

func TestAWalkVisitsEachFileOfItsFoldersOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.SampledFrom([]int{1, 5, 300}).Draw(t, "count")
		names := rapid.SliceOfNDistinct(rapid.StringMatching(`[a-cé=-]{1,7}`), count, count, rapid.ID).Draw(t, "names")
		bucket := memblob.OpenBucket(nil)
		var folders, want []string
		for i, name := range names {
			for _, key := range []string{"t/" + name + "/", "t/" + name + "/x/f", "t/" + name + ".file", "tt/" + name + "/f"} {
				require.NoError(t, bucket.WriteAll(context.Background(), "root/"+key, nil, &blob.WriterOptions{ContentType: "a/b"}))
			}
			if i%4 != 3 {
				folders, want = append(folders, name), append(want, "t/"+name+"/x/f")
			}
		}
		slices.Sort(want)
		assert.Equal(t, want, walked(t, &Store{backend: &objects{bucket, "root"}}, "t", folders...))
		assert.LessOrEqual(t, len(stems(folders)), 4*Parallel)
	})
}

func TestADiskIsListedAsHadoopListsIt(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "a", "b"), 0o755))
	for _, file := range []string{dir + "/a/b/f", dir + "/a/b/.f.crc", dir + "/a/f.attrs", elsewhere + "/g"} {
		require.NoError(t, os.WriteFile(file, []byte("12345"), 0o644))
	}
	for link, target := range map[string]string{"a/moved": elsewhere, "a/b/loop": dir, "a/dangling": dir + "/none", "a/self": "self"} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	s, err := Open(t.Context(), "file://"+dir)
	require.NoError(t, err)
	assert.Equal(t, []string{"a/b/f", "a/f.attrs", "a/moved/g"}, walked(t, s, "", "a", "none"))

	part, err := s.ReadRange(t.Context(), "a/b/f", 1, 3)
	require.NoError(t, err)
	assert.Equal(t, "234", string(part))
	_, err = s.Read(t.Context(), "a/b/f/below")
	assert.ErrorIs(t, err, fs.ErrNotExist)

	// Unlike a lack of rights, this also stops root.
	assert.ErrorAs(t, s.Walk(t.Context(), "", []string{"a", strings.Repeat("a", 300)}, func(string, []File) {}), new(*Error))
}
