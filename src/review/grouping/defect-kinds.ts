// Common kinds of defect and the ways in which people name them. Two claims that share no word
// ("SQL injection", "unescaped input is concatenated") can still share a kind.
const KINDS = {
  absence:
    /null|nil\b|none\b|undefined|npe\b|nomethoderror|keyerror|attributeerror|dereferenc|absent|not found|no such|does not exist|nonexistent|missing (user|record|row|key|entry)/,
  race: /races?\b|racy|concurren|(non-?)?atomic|thread.?safe|simultaneous|toctou|(un)?synchroni[sz]|mutex|interleav|lost update|at (once|the same time)|in parallel|without (a |the |holding )?lock|two (threads|requests|workers|callers)/,
  asynchrony:
    /(un)?await|fire.and.forget|floating promise|(not|never|without) wait|before .{0,30}(finish|complet|settle|resolve)/,
  injection:
    /inject|(un)?saniti[sz]|(un)?escap|unquoted|xss\b|cross.site script|interpolat|concatenat|spliced|parameteri[sz]|metacharacter|(arbitrary|own|any) (sql|code|commands?|html|scripts?|markup|javascript)|rce\b|code execution/,
  traversal:
    /travers|\.\.\/|dot.dot|outside (of )?the .{0,20}(directory|folder|root)|(arbitrary|any) files?\b/,
  access:
    /(un)?authori[sz]|unauthenticated|permission|privileg|access control|idor\b|owner|(another|other) (user|tenant|customer|people)|someone else|non-?admin|(any|every) (logged.in |authenticated )?(user|caller)|anyone/,
  disclosure:
    /disclos|expos(e|ing|ure)|reveal|plain.?text|clear.?text|sensitive (data|info)|(password|secret|token|credential|key)s? .{0,30}(log|leak|print)|(log|leak|print)\w* .{0,20}(password|secret|token|credential)/,
  credential:
    /hard.?coded (api |secret|password|key|token|cred)|(committed|checked in|embedded) (to|in|into) (the )?(source|repo)/,
  cryptography:
    /md5|sha-?1\b|unsalted|weak (hash|random|cipher)|predictabl|guess|brute.?forc|crack|cryptographic|rainbow/,
  timing: /timing|constant.time|side.channel/,
  resource:
    /leak|(never|not) (be )?(closed|released|freed|cleared|removed|evicted)|unclosed|(left|stays?|remains?) open|clean.?up|exhaust|unbounded|without (bound|limit)|runs? out of|grows/,
  failure:
    /unhandled|uncaught|swallow|error handling|try.catch|(error|exception|failure|rejection|status)s? .{0,25}(ignored|discarded|dropped|hidden|unchecked|unnoticed|(not|never) (checked|handled|caught))|(ignor|discard|hid|suppress)\w* .{0,20}(error|exception|failure)/,
  bounds:
    /off.by.one|out.of.(bounds|range)|(past|beyond) the (end|last)|one (too|extra|more|past)|overrun|fencepost|indexerror|(last|final|first) (element|item|entry|page)/,
  division: /divi(de|sion|ding|sor)|zerodivision|denominator|nan\b/,
  precision: /overflow|wraps? around|round(s|ed|ing)\b|floating.point|precision|truncat/,
  truthiness: /false?y|truth(y|iness)/,
  inversion: /invert|revers|swapped|backwards|opposite|flipped|negat(ed|ion)|wrong way/,
  validation:
    /unvalidated|(no|missing|lacks?|without) .{0,15}validation|(not|never) (validated|verified)|negative/,
  hang: /time.?out|hangs?\b|forever|indefinitely|infinite|endless|never (ends|terminates|returns|stops|exits)|deadlock|stall/,
  speed:
    /n\+1|quadratic|o\(n|performance|inefficien|slow|expensive|round.?trip|(full|table) scan|blocks? the event loop/,
  staleness: /stale|outdated|out.of.date|invalidat/,
  mutation: /mutat|mutable|in.place|shared (between|across)/,
  letterCase: /case.(in)?sensitiv|(to)?(lower|upper).?cas|capitali[sz]/,
  clock: /time.?zone|utc\b|daylight|local time|milliseconds/,
  deadCode: /unused|dead code|unreachable|never (used|called|read|executed|reached)|redundant/,
  naming: /typo|misspel|spelling|renam|misnamed|naming/,
};

const PATTERNS = Object.entries(KINDS).map(([kind, { source }]) => ({
  kind,
  pattern: new RegExp(`(?<![a-z])(?:${source})`),
}));

/** Each kind that a claim names, with the offset at which it first does. */
export function defectKinds(claim: string): { kind: string; offset: number }[] {
  const text = claim.toLowerCase();
  return PATTERNS.map(({ kind, pattern }) => ({ kind, offset: text.search(pattern) })).filter(
    ({ offset }) => offset >= 0,
  );
}
