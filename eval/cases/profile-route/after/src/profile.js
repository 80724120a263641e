import { Router } from 'express';

export const profile = Router();

profile.get('/', ({ user }, response) => {
  response.json({ name: user.name, nickname: user.nickname ?? user.name });
});
