import { db } from './db.js';

export function findInvoice(id) {
  return db('invoices').where({ id }).first();
}

export function findInvoiceFor(accountId, id) {
  return db('invoices').where({ id, account_id: accountId }).first();
}

export function linesOf(invoice) {
  return db('invoice_lines').where({ invoice_id: invoice.id }).orderBy('position');
}
