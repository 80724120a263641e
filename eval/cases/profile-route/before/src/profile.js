import { Router } from 'express';

export const profile = Router();

profile.get('/', (request, response) => {
  if (!request.user) {
    return response.sendStatus(401);
  }
  const user = request.user;
  const nickname = user.nickname === null || user.nickname === undefined ? user.name : user.nickname;
  response.json({ name: user.name, nickname });
});
