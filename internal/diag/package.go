package diag

import "github.com/git-nuif/git-nuif/core/codec"

// Codes that From gives to the codec's errors.
const (
	PackageEmpty       Code = "package.empty"
	NotAPackage        Code = "package.not-a-package"
	PackageTruncated   Code = "package.truncated"
	PackageDamaged     Code = "package.damaged"
	PackageCooked      Code = "package.cooked"
	PackageTooNew      Code = "package.too-new"
	PackageUnsupported Code = "package.unsupported"
)

func packageCode(kind codec.Kind) Code {
	return [...]Code{
		codec.Empty: PackageEmpty, codec.NotPackage: NotAPackage, codec.Truncated: PackageTruncated, codec.Damaged: PackageDamaged,
		codec.Cooked: PackageCooked, codec.TooNew: PackageTooNew, codec.Unsupported: PackageUnsupported,
	}[kind]
}
