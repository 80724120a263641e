class Accounts
  def initialize(db)
    @db = db
  end

  def close(id)
    @db.exec_params("UPDATE accounts SET closed_at = now() WHERE id = $1", [id])
  end

  # Returns how many accounts were deleted.
  def purge(days: 30)
    @db.exec_params(<<~SQL, [days]).cmd_tuples
      DELETE FROM accounts
      WHERE closed_at < now() - make_interval(days => $1)
        AND id NOT IN (SELECT account_id FROM legal_holds)
        AND lower(split_part(email, '@', 2)) NOT IN
          (SELECT lower(domain) FROM legal_holds WHERE domain IS NOT NULL)
    SQL
  end
end
