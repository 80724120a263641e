export function requireLogin(request, response, next) {
  if (!request.session.accountId) return response.sendStatus(401);
  next();
}
