def list_orders(db, customer_id, query):
    return db.execute(
        "SELECT id, total_cents, created_at FROM orders WHERE customer_id = ? "
        "ORDER BY created_at DESC, id DESC LIMIT 50",
        (customer_id,),
    ).fetchall()
