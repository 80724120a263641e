import { Router } from 'express';
import { exportInvoice } from './export.js';
import { requireLogin } from './session.js';
import * as store from './store.js';

export const invoices = Router().use(requireLogin);

invoices.get('/:id/export', exportInvoice);

invoices.get('/:id', async (request, response) => {
  const invoice = await store.findInvoiceFor(request.session.accountId, request.params.id);
  if (!invoice) return response.sendStatus(404);
  response.json({ ...invoice, lines: await store.linesOf(invoice) });
});
