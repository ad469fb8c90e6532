package cpp

import "strings"

// Parents maps each UCLASS that the source defines to its base class. Both are
// named as packages name them, without the U or A in front.
func Parents(text string) map[string]string {
	if !strings.Contains(text, "UCLASS") {
		return nil
	}
	parents := map[string]string{}
	tokens, _ := tokenize(text)
	for i, t := range tokens {
		if t.text != "UCLASS" {
			continue
		}
		if class, base := classHead(tokens[i+1:]); class != "" {
			parents[reflectedName(class)] = reflectedName(base)
		}
	}
	return parents
}

// classHead reads "(...) class MODULE_API UName final : public UBase".
func classHead(tokens []token) (class, base string) {
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; t.text {
		case "(", "[":
			i += closing(tokens[i:])
		case "{", ";":
			return "", ""
		case ":":
			rest := tokens[i+1:]
			if len(rest) > 0 && rest[0].text == "public" {
				rest = rest[1:]
			}
			if name, _ := qualifiedName(rest); len(name) > 0 {
				return class, name[len(name)-1]
			}
			return "", ""
		case "final":
		default:
			class = t.text
		}
	}
	return "", ""
}

func reflectedName(class string) string {
	return strings.TrimPrefix(class[1:], "DEPRECATED_")
}

// A Literal is the text of a string in the source.
type Literal struct {
	Text string
	Line int
}

// PathLiterals returns the strings that could name content, as in
// FObjectFinder(TEXT("StaticMesh'/Game/Props/Door.Door'")).
func PathLiterals(text string) []Literal {
	if !strings.Contains(text, `"/`) && !strings.Contains(text, "'/") {
		return nil
	}
	var found []Literal
	tokens, defines := tokenize(text)
	for _, line := range append(defines, tokens) {
		for _, t := range line {
			if t.text[0] == '"' && strings.Contains(t.text, "/") {
				found = append(found, Literal{strings.Trim(t.text, `"`), t.line})
			}
		}
	}
	return found
}
