const sessions = new Map();

export function remember(key, user) {
  sessions.set(key, user);
}

export function authenticate(request, response, next) {
  request.user = sessions.get(request.get('x-session'));
  if (!request.user) return response.sendStatus(401);
  next();
}
