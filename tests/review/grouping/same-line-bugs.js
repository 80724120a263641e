// Model-labelled. Each line of code has several bugs, and each bug is worded in several ways.
export const SAME_LINE_BUGS = {
  'if (exp && exp < now()) return null;': [
    [
      'An expired token is accepted when exp is 0',
      'A zero expiry is falsy, so the check is skipped and the token never expires',
      'Truthiness test on exp lets tokens with exp=0 through',
    ],
    [
      'exp is in seconds but now() returns milliseconds',
      'Unit mismatch: a timestamp in seconds is compared with one in milliseconds',
    ],
  ],
  'const user = db.query(`SELECT * FROM users WHERE name = ${name}`)[0].id;': [
    [
      'SQL injection through name',
      'Untrusted input is interpolated into the statement, so an attacker can run arbitrary SQL',
      'The query is built by concatenating name rather than with bound parameters',
    ],
    [
      'Crashes with a TypeError when no user is found, since [0] is undefined',
      'Null dereference if the query returns no rows',
    ],
    [
      'SELECT * fetches every column, which is slow on a wide table',
      'Inefficient: all columns are loaded although only id is needed',
    ],
  ],
  'for (let i = 0; i <= items.length; i++) total += await price(items[i]);': [
    [
      'Off-by-one in the loop bound',
      'The loop reads one element past the end of items',
      'The last iteration indexes out of bounds because <= is used',
    ],
    [
      'Prices are fetched one after another, which is slow for large carts',
      'N+1 calls: each item costs a sequential round trip',
    ],
    [
      'Adding floating-point prices accumulates rounding errors',
      'Money is summed as floats and loses precision',
    ],
  ],
  'data = json.load(open(os.path.join(root, filename)))': [
    [
      'Path traversal: filename is not confined to root',
      'A name containing ../ reads any file on the server',
    ],
    ['The file handle is never closed', 'Descriptor leak, because open is used without a with block'],
    ['Malformed JSON raises an unhandled exception', 'No error handling for a file that fails to parse'],
  ],
  'account.balance = account.balance - amount;': [
    [
      'Race condition on the balance update',
      'Two withdrawals at the same time can both read the old value, and one is lost',
      'The read-modify-write is not atomic',
    ],
    ['A negative amount increases the balance', 'amount is not validated, so a caller can credit themselves'],
  ],
  'app.delete("/posts/:id", (req, res) => { posts.remove(req.params.id); res.send("ok"); });': [
    [
      'Missing authorization on the delete route',
      'Anyone can remove a post that belongs to someone else',
      'IDOR: ownership of the post is never checked',
    ],
    [
      'posts.remove is not awaited',
      'The response is sent before the deletion completes, so it reports success too early',
    ],
  ],
  'logger.info("login", user, md5(password), password);': [
    [
      'The password is written to the log',
      'Credentials are exposed in plaintext to whoever reads the output',
    ],
    ['MD5 is too weak for passwords', 'An unsalted fast hash can be cracked by brute force'],
  ],
  'resp, _ := http.Get(url)': [
    ['The error from http.Get is ignored', 'A failed request goes unnoticed because the error is discarded'],
    ['No timeout is set on the request', 'A stalled server blocks this call forever'],
    [
      'SSRF: url comes from the user and can name internal hosts',
      'A user can make the server fetch internal addresses',
    ],
  ],
  'return sum(scores) / len(scores)': [
    ['Division by zero when scores is empty', 'An empty list raises ZeroDivisionError'],
    [
      'The function is documented to return the median but computes the mean',
      'Returns the mean although callers expect a median',
    ],
  ],
  'if (signature == expected) grant(session);': [
    [
      'The signature comparison is not constant-time',
      'A timing side channel lets an attacker recover the MAC byte by byte',
    ],
    [
      'Loose equality coerces types, so a non-string signature can match',
      '== applies type coercion; use ===',
    ],
  ],
  'def add(item, bucket=[]):': [
    ['Mutable default argument', 'The same list is shared between calls, so items pile up'],
    ['add has no docstring or type hints', 'Type hints are missing from the signature of add'],
  ],
  'cache[key] = render(page);': [
    ['The cache grows without bound', 'Memory leak: entries are never evicted'],
    ['Stale pages are served after an edit', 'The cache is not invalidated when the page changes'],
    [
      'key omits the locale, so one language is served to all visitors',
      'Visitors get the wrong language because the locale is not part of key',
    ],
  ],
};
