package render

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/listlint/listlint/internal/finding"
)

// A Rule describes a check.
type Rule struct{ Name, Summary, Manual string }

// sourceRoot is the base of relative URIs.
const sourceRoot = "%SRCROOT%"

// SARIF prints the report as a SARIF 2.1.0 log.
func (r *Report) SARIF(w io.Writer, version string, rules []Rule) error {
	const idle = "report a //lint:ignore directive that silences nothing"
	tool := sarif.NewToolComponent().WithName("listlint").WithVersion(version)
	ruleIndex := map[string]int{}
	for i, rule := range append(rules[:len(rules):len(rules)], Rule{noticeRule, idle, idle}) {
		ruleIndex[rule.Name] = i
		tool.AddRule(sarif.NewReportingDescriptor().WithID(rule.Name).WithName(rule.Name).
			WithShortDescription(sarif.NewMultiformatMessageString().WithText(sarifText(rule.Summary))).
			WithFullDescription(sarif.NewMultiformatMessageString().WithText(sarifText(rule.Summary))).
			WithHelp(sarif.NewMultiformatMessageString().WithText(sarifText(rule.Manual))))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Errors) == 0)
	for _, e := range r.Errors {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("error").WithMessage(sarifMessage(e)))
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(tool)).WithColumnKind("utf16CodeUnits").AddInvocation(invocation)
	run.OriginalUriBaseIds = map[string]sarif.ArtifactLocation{
		sourceRoot: *sarif.NewArtifactLocation().WithURI(strings.TrimSuffix(fileURI(r.Dir), "/") + "/"),
	}

	s := &sarifSources{dir: r.Dir, files: sources{}}
	levels := [...]string{finding.Info: "note", finding.Warning: "warning", finding.Error: "error"}
	add := func(rule string, severity finding.Severity, at finding.Span, message string, related []finding.Related) *sarif.Result {
		result := sarif.NewResult().WithRuleID(rule).WithRuleIndex(ruleIndex[rule]).WithKind("fail").WithLevel(levels[severity])
		// Code scanning shows a related location only if the message links it, and takes no id below 0.
		text := sarifText(message)
		for id, rel := range related {
			result.AddRelatedLocation(s.location(rel.Span).WithID(id).WithMessage(sarifMessage(rel.Message)))
			text += fmt.Sprintf("\n[%s](%d)", noPlaceholders.Replace(noLinks.Replace(plain(rel.Message))), id)
		}
		result.WithMessage(sarif.NewMessage().WithText(text)).AddLocation(s.location(at).WithID(len(related)))
		result.PartialFingerprints = map[string]string{}
		if hashes := s.files.read(at.File).lineHashes(); 1 <= at.Line && at.Line <= len(hashes) {
			result.PartialFingerprints["primaryLocationLineHash"] = hashes[at.Line-1]
		}
		run.Results = append(run.Results, result)
		return result
	}
	for _, it := range r.Items {
		result := add(it.Check, it.Severity, it.Span, it.Message(r.AssumeLen), it.Related)
		result.PartialFingerprints["listlint/v1"] = it.fingerprint()
		if fix := s.fix(it.Fix); fix != nil {
			result.Fixes = []*sarif.Fix{fix}
		}
	}
	for _, n := range r.Notices {
		add(noticeRule, finding.Info, n.Span, n.Message, nil)
	}
	log := sarif.NewReport()
	log.AddRun(run)
	return writeJSON(w, log)
}

// fingerprint identifies a finding by its key, for readers other than GitHub.
func (it Item) fingerprint() string {
	k := it.Key
	sum := sha256.Sum256([]byte(strings.Join([]string{k.Package, k.Function, k.Check, k.Rule, k.Code}, "\x00")))
	return fmt.Sprintf("%x:%d", sum[:12], it.Copy+1)
}

// What SARIF would take for a link, [a](b), or a placeholder, {0}.
var (
	noLinks        = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	noPlaceholders = strings.NewReplacer("{", "{{", "}", "}}")
)

func sarifText(text string) string {
	if strings.Contains(text, "](") {
		text = noLinks.Replace(text)
	}
	return noPlaceholders.Replace(text)
}

func sarifMessage(text string) *sarif.Message { return sarif.NewMessage().WithText(sarifText(text)) }

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// sarifSources turns positions in bytes into SARIF's, which count UTF-16 units.
type sarifSources struct {
	dir   string
	files sources
}

func (s *sarifSources) artifact(file string) *sarif.ArtifactLocation {
	rel := Rel(s.dir, file)
	if filepath.IsAbs(rel) {
		return sarif.NewArtifactLocation().WithURI(fileURI(rel))
	}
	return sarif.NewArtifactLocation().WithURI((&url.URL{Path: filepath.ToSlash(rel)}).String()).WithURIBaseID(sourceRoot)
}

func (s *sarifSources) location(at finding.Span) *sarif.Location {
	region := sarif.NewRegion().WithStartLine(max(at.Line, 1))
	if src := s.files.read(at.File); at.Column > 0 {
		region.WithStartColumn(src.utf16Column(at.Line, at.Column))
		if at.EndLine >= at.Line && at.EndColumn > 0 {
			region.WithEndLine(at.EndLine).WithEndColumn(src.utf16Column(at.EndLine, at.EndColumn))
		}
	}
	return sarif.NewLocation().WithPhysicalLocation(sarif.NewPhysicalLocation().WithArtifactLocation(s.artifact(at.File)).WithRegion(region))
}

// fix returns nil if there is no fix, or its file has changed.
func (s *sarifSources) fix(fix *finding.Fix) *sarif.Fix {
	if fix == nil || len(fix.Edits) == 0 {
		return nil
	}
	src := s.files.read(fix.File)
	if src.sum != fix.Sum {
		return nil
	}
	change := sarif.NewArtifactChange().WithArtifactLocation(s.artifact(fix.File))
	for _, e := range fix.Edits {
		line, column := src.position(e.Start)
		endLine, endColumn := src.position(e.End)
		change.AddReplacement(sarif.NewReplacement().
			WithDeletedRegion(sarif.NewRegion().WithStartLine(line).WithStartColumn(column).WithEndLine(endLine).WithEndColumn(endColumn)).
			WithInsertedContent(sarif.NewArtifactContent().WithText(e.New)))
	}
	return sarif.NewFix().WithDescription(sarifMessage(fix.Message)).AddArtifactChange(change)
}
