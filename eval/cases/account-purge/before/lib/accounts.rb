class Accounts
  def initialize(db)
    @db = db
  end

  def close(id)
    @db.exec_params("UPDATE accounts SET closed_at = now() WHERE id = $1", [id])
  end
end
