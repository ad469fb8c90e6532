// Command packaging builds a release: for each system a static program in an
// archive, Debian packages, Windows installers, and their checksums. It needs only Go.
//
//	go run ./packaging [-output dist] [-targets linux/amd64,windows/amd64]
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/release"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	log.SetFlags(0)
	output := flag.String("output", "dist", "the `folder` to write to")
	targets := flag.String("targets", allTargets, "the `systems` to build for")
	deb := flag.Bool("deb", true, "make Debian packages too, for which Go fetches and builds nfpm")
	flag.Parse()
	if err := writeRelease(".", *output, strings.Split(*targets, ","), *deb); err != nil {
		log.Fatal(err)
	}
}

// writeRelease builds the module in root.
func writeRelease(root, output string, targets []string, withDeb bool) error {
	scratch, err := os.MkdirTemp("", "git-nuif-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := builder{root: root, scratch: scratch, withDeb: withDeb}
	if err := b.prepare(); err != nil {
		return err
	}
	if err := os.MkdirAll(output, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, name := range targets {
		system, processor, ok := strings.Cut(strings.TrimSpace(name), "/")
		if !ok {
			return fmt.Errorf("%q is not a target such as linux/amd64", name)
		}
		products, err := b.products(target{system, processor})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, p := range products {
			if err := os.WriteFile(filepath.Join(output, p.path), p.data, p.mode); err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(p.data), p.path)
			log.Print(filepath.Join(output, p.path))
		}
	}
	return os.WriteFile(filepath.Join(output, "SHA256SUMS"), sums.Bytes(), plain)
}

// products returns what is published for one target.
func (b *builder) products(t target) ([]file, error) {
	program, err := b.compile(t, "./cmd/git-nuif", "")
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("git-nuif_%s_%s_%s", release.Number, t.system, t.processor)
	if t.system == "windows" {
		stub, err := b.compile(t, "./packaging/setup", "-H=windowsgui")
		if err != nil {
			return nil, err
		}
		files := append([]file{{"git-nuif.exe", executable, program}}, b.docs...)
		archive, err := zipOf(nil, files, b.time)
		if err != nil {
			return nil, err
		}
		installer, err := zipOf(stub, files, b.time)
		return []file{{name + ".zip", plain, archive}, {name + "_setup.exe", executable, installer}}, err
	}
	// The archive is laid out as a prefix is, so unpacking it into ~/.local installs all of it.
	files := append(append([]file{{"bin/git-nuif", executable, program}}, b.shared...), below("share/doc/git-nuif", b.docs)...)
	archive, err := tarOf(below(name, files), b.time)
	products := []file{{name + ".tar.gz", plain, archive}}
	if err == nil && t.system == "linux" && b.withDeb {
		var deb []byte
		deb, err = b.deb(t.processor, files)
		products = append(products, file{fmt.Sprintf("git-nuif_%s_%s.deb", release.Number, t.processor), plain, deb})
	}
	return products, err
}
