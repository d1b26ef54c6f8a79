//go:build unix

package main

import (
	"encoding/xml"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// bucket serves a folder as S3's bucket lake, and counts the requests. It knows ListObjectsV2 and GetObject.
type bucket struct {
	files       fs.FS
	keys        []string
	lists, gets atomic.Int64
}

func newBucket(dir string) (*bucket, error) {
	b := &bucket{files: os.DirFS(dir)}
	err := fs.WalkDir(b.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			b.keys = append(b.keys, name)
		}
		return err
	})
	slices.Sort(b.keys)
	return b, err
}

func (b *bucket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key := strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, "/lake"), "/")
	if key == "" {
		b.lists.Add(1)
		b.list(w, r)
		return
	}
	b.gets.Add(1)
	if _, found := slices.BinarySearch(b.keys, key); !found {
		http.Error(w, "<Error><Code>NoSuchKey</Code></Error>", http.StatusNotFound)
		return
	}
	http.ServeFileFS(w, r, b.files, key)
}

func (b *bucket) list(w http.ResponseWriter, r *http.Request) {
	const pageSize = 1000
	type object struct {
		Key          string
		Size         int64
		LastModified time.Time
	}
	type folder struct{ Prefix string }
	var page struct {
		XMLName               struct{} `xml:"ListBucketResult"`
		Contents              []object
		CommonPrefixes        []folder
		NextContinuationToken string `xml:",omitempty"`
	}
	query := r.URL.Query()
	prefix := query.Get("prefix")
	for from := max(prefix, query.Get("continuation-token")); ; {
		i, _ := slices.BinarySearch(b.keys, from)
		if i == len(b.keys) || !strings.HasPrefix(b.keys[i], prefix) {
			break
		}
		key := b.keys[i]
		if len(page.Contents)+len(page.CommonPrefixes) == pageSize {
			page.NextContinuationToken = key
			break
		}
		if name, _, nested := strings.Cut(key[len(prefix):], "/"); nested && query.Has("delimiter") {
			page.CommonPrefixes, from = append(page.CommonPrefixes, folder{prefix + name + "/"}), prefix+name+"0" // 0 follows the slash
			continue
		}
		info, err := fs.Stat(b.files, key)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		page.Contents, from = append(page.Contents, object{key, info.Size(), info.ModTime().UTC()}), key+"\x00"
	}
	_ = xml.NewEncoder(w).Encode(page) // The client reports a page that is cut short.
}
