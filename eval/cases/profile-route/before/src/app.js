import express from 'express';
import { authenticate } from './authenticate.js';
import { profile } from './profile.js';

export const app = express();

app.use('/me', authenticate, profile);
