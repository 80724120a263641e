import { stringify } from 'csv-stringify/sync';
import * as store from './store.js';

const COLUMNS = ['description', 'quantity', 'unit_price'];

export async function exportInvoice(request, response) {
  const invoice = await store.findInvoice(request.params.id);
  if (!invoice) return response.sendStatus(404);
  const lines = await store.linesOf(invoice);
  response.attachment(`invoice-${invoice.id}.csv`);
  response.send(stringify(lines, { header: true, columns: COLUMNS, escape_formulas: true }));
}
