export class GatewayTimeout extends Error {}

export interface Gateway {
  /**
   * Requests with the same `requestId` are charged once.
   * After a GatewayTimeout the charge may or may not have been made.
   */
  charge(request: { requestId: string; customer: string; cents: number }): Promise<{ receipt: string }>;
}
