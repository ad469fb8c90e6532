package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// The ways in which a text was made.
const (
	historySource = iota
	historyNamedFormat
	historyOrderedFormat
	historyArgumentFormat
	historyNumber
	historyPercent
	historyCurrency
	historyDate
	historyTime
	historyDateTime
	historyTransform
	historyStringTable
)

// Text is a localizable text.
func Text(a *stream, v value) value {
	if s, ok := v.(core.String); ok {
		v = core.Text{Parts: core.NewStruct("", core.Field{Name: "Source", Value: s})}
	}
	parts := archive.As[core.Text](a, v, "a text").Parts
	if a.Writing() && v == nil {
		parts = core.NewStruct("", core.Field{Name: "History", Value: core.Int32(archive.NoHistory)})
	}
	return core.Text{Parts: a.Struct("", parts, func() {
		a.Expect(a.UE4 >= versions.UE4TextHistory, "a text with a history")
		a.Field("Flags", archive.Uint32)
		textHistory(a, a.Int("History", archive.Int8))
	})}
}

func textHistory(a *stream, history int64) {
	switch history {
	case archive.NoHistory:
		if a.Has(versions.TextInvariantString) {
			a.Optional("Source", archive.String)
		}
	case historySource:
		a.Field("Namespace", archive.String)
		a.Field("Key", archive.String)
		a.Field("Source", archive.String)
		if a.Has(versions.TextDeveloperNotes) {
			a.Field("Notes", archive.String)
		}
	case historyNamedFormat:
		a.Field("Format", Text)
		a.Field("Arguments", archive.Map(archive.String, formatArgument))
	case historyOrderedFormat:
		a.Field("Format", Text)
		a.Field("Arguments", archive.List(formatArgument))
	case historyArgumentFormat:
		a.Field("Format", Text)
		a.Field("Arguments", archive.Map(archive.String, blueprintArgument))
	case historyTransform:
		a.Field("Format", Text)
		a.Field("Transform", archive.Uint8)
	case historyStringTable:
		a.Field("Table", archive.Name)
		a.Field("Key", archive.String)
	case historyNumber, historyPercent, historyCurrency:
		if history == historyCurrency {
			a.Field("Currency", archive.String)
		}
		a.Field("Value", formatArgument)
		a.Optional("Options", numberOptions)
		a.Field("Culture", archive.String)
	case historyDate, historyTime, historyDateTime:
		a.Field("Ticks", archive.Int64)
		a.Field("Style", archive.Int8)
		if history == historyDateTime {
			a.Field("TimeStyle", archive.Int8)
		}
		a.Field("TimeZone", archive.String)
		a.Field("Culture", archive.String)
	default:
		a.Fail("a known kind of text")
	}
}

func formatArgument(a *stream, v value) value { return argument(a, v, archive.Int64) }

func blueprintArgument(a *stream, v value) value {
	switch {
	case !a.Has(versions.TextArgumentVariant):
		return Text(a, v)
	case a.Has(versions.TextArgument64Bit):
		return argument(a, v, archive.Int64)
	}
	return argument(a, v, archive.Int32)
}

func argument(a *stream, v value, integer archive.Codec) value {
	return a.Struct("FormatArgument", v, func() {
		codecs := [...]archive.Codec{integer, archive.Uint64, archive.Float32, archive.Float64, Text, archive.Uint8}
		if kind := a.Int("Kind", archive.Uint8); kind < int64(len(codecs)) {
			a.Field("Value", codecs[kind])
		} else {
			a.Fail("a known kind of format argument")
		}
	})
}

func numberOptions(a *stream, v value) value {
	return a.Struct("NumberFormattingOptions", v, func() {
		if a.Has(versions.TextAlwaysSign) {
			a.Field("AlwaysSign", archive.Bool)
		}
		a.Field("UseGrouping", archive.Bool)
		a.Field("RoundingMode", archive.Int8)
		members(archive.Int32, "MinimumIntegralDigits", "MaximumIntegralDigits", "MinimumFractionalDigits", "MaximumFractionalDigits")(a)
	})
}
