from shop.sorting import parse_sort


def list_orders(db, customer_id, query):
    order = parse_sort(query.get("sort")).value
    return db.execute(
        "SELECT id, total_cents, created_at FROM orders WHERE customer_id = ? "
        f"ORDER BY {order} LIMIT 50",
        (customer_id,),
    ).fetchall()
