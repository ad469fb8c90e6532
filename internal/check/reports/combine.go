package reports

import (
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
)

// WrongShards is the code for reports that do not make one whole run.
const WrongShards diag.Code = "check.wrong-shards"

// Combine makes one report of the saved reports of a run's shards. Each must be
// there once, since a job that never reported must not look like one that passed.
func Combine(names []string) (*Report, error) {
	var whole *Report
	var count int
	sources := map[int]string{}
	places := map[string]int{}
	for _, name := range names {
		part, err := Load(name)
		if err != nil {
			return nil, err
		}
		shard := check.Shard{Index: max(part.Shard.Index, 1), Count: max(part.Shard.Count, 1)}
		if whole == nil {
			whole, count = &Report{Version: version, Scope: part.Scope, Filter: part.Filter}, shard.Count
		}
		if part.Scope != whole.Scope || part.Filter != whole.Filter || shard.Count != count {
			return nil, diag.New(WrongShards, "is from another run than %s", names[0]).In(name).
				WithRemedy("give every job the same commit, scope, filter and number of shards")
		}
		if other, twice := sources[shard.Index]; twice {
			return nil, diag.New(WrongShards, "is shard %s, and so is %s", shard, other).In(name)
		}
		sources[shard.Index] = name
		whole.add(part, places)
	}
	for i := 1; i <= count; i++ {
		if _, given := sources[i]; !given {
			return nil, diag.New(WrongShards, "the report of shard %d/%d is missing", i, count).WithRemedy("run that job again")
		}
	}
	for i := range whole.Checks {
		o := &whole.Checks[i]
		o.Findings, o.Known = check.Tidy(o.Findings), check.Tidy(o.Known)
	}
	whole.Passed = !whole.Failed()
	return whole, nil
}

// add takes in a shard. places holds the index of each check in r.
func (r *Report) add(part *Report, places map[string]int) {
	r.Duration = max(r.Duration, part.Duration)
	for _, o := range part.Checks {
		i, known := places[o.Name]
		if !known {
			places[o.Name] = len(r.Checks)
			r.Checks = append(r.Checks, o)
			continue
		}
		sum := &r.Checks[i]
		sum.Calls, sum.Resumed, sum.Duration = sum.Calls+o.Calls, sum.Resumed+o.Resumed, sum.Duration+o.Duration
		sum.Findings, sum.Known = append(sum.Findings, o.Findings...), append(sum.Known, o.Known...)
	}
}
